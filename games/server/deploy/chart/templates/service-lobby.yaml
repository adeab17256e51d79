# Where players arrive: any ready pod, each of which lists the rooms of all.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "nightjar.name" . }}
  labels: {{- include "nightjar.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  selector: {{- include "nightjar.selector" . | nindent 4 }}
  {{- include "nightjar.publicService" (dict "service" .Values.service "port" .Values.service.port) | nindent 2 }}
