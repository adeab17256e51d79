image:
  # Both are required: no image is published. scripts/server-image builds one.
  repository: ""
  tag: ""
  pullPolicy: IfNotPresent
  # The names of Secrets.
  pullSecrets: []

# Required: the name or IPv4 address at which players reach the pods' Services. Where each Service has an
# address of its own, $(POD_INDEX) stands for the pod's number: games-$(POD_INDEX).example.org.
publicHost: ""

replicas: 2
# For each pod.
rooms: 10
players: 8
# How long a pod that is told to stop lets its matches run. A game of Cluster Defense can take this long.
drainSeconds: 1800
# Web pages that may connect, such as https://example.org.
allowOrigins: []
# More of the server's options, such as ["--project", "/project"] for an image that holds one.
extraArgs: []

# A Secret with the server's private key as key.pem. Without one, the chart makes a key and keeps it.
# Give one if the chart is rendered away from the cluster, as by Argo CD: each render would make a new key.
existingKeySecret: ""

service:
  type: LoadBalancer
  # The lobby's, on TCP and UDP. Pod 0 has the next port, and so on. With NodePort, choose one such as 30400.
  port: 4000
  # Local shows the server each player's own address, which its limits go by.
  externalTrafficPolicy: Cluster
  annotations: {}

# For browsers, which need wss:// and a certificate.
ingress:
  enabled: false
  host: ""
  className: ""
  # Without one, the controller uses its default certificate.
  tlsSecret: ""
  annotations: {}

# Needs the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 15s
  labels: {}

# No limit on the CPU: a throttled pod misses ticks.
resources:
  requests: { cpu: 250m, memory: 128Mi }
  limits: { memory: 512Mi }
podAnnotations: {}
nodeSelector: {}
tolerations: []
