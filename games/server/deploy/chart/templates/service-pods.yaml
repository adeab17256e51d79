{{- range $index := until (include "nightjar.reachablePods" . | int) }}
{{- $pod := printf "%s-%d" (include "nightjar.name" $) $index }}
---
# Where the lobby sends the players of one pod's rooms.
apiVersion: v1
kind: Service
metadata:
  name: {{ $pod }}
  labels: {{- include "nightjar.labels" $ | nindent 4 }}
  {{- with $.Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  # A draining pod is not ready, but its players must be able to rejoin.
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: {{ $pod }}
  {{- include "nightjar.publicService" (dict "service" $.Values.service "port" (add $.Values.service.port 1 $index)) | nindent 2 }}
{{- end }}
