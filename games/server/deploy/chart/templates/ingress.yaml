{{- if .Values.ingress.enabled }}
{{- $name := include "nightjar.name" . }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ $name }}
  labels: {{- include "nightjar.labels" . | nindent 4 }}
  {{- with .Values.ingress.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ . }}
  {{- end }}
  tls:
    - hosts: [{{ quote .Values.ingress.host }}]
      {{- with .Values.ingress.tlsSecret }}
      secretName: {{ . }}
      {{- end }}
  rules:
    - host: {{ quote .Values.ingress.host }}
      http:
        paths:
          - path: /fps
            pathType: Exact
            backend:
              service: { name: {{ $name }}, port: { name: http } }
          {{- range until (include "nightjar.reachablePods" . | int) }}
          - path: /fps/{{ . }}
            pathType: Exact
            backend:
              service: { name: {{ $name }}-{{ . }}, port: { name: http } }
          {{- end }}
{{- end }}
