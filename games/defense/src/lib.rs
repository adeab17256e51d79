//! Cluster Defense: a tower defence about a home Kubernetes cluster.
