apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "nightjar.name" . }}
  labels: {{- include "nightjar.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  # A broken pod must not hold up a node's maintenance.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "nightjar.selector" . | nindent 6 }}
