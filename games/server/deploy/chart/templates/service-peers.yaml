# A name for every pod, draining ones too. By it the pods find each other, and Prometheus finds them.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "nightjar.name" . }}-peers
  labels:
    {{- include "nightjar.labels" . | nindent 4 }}
    app.kubernetes.io/component: peers
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "nightjar.selector" . | nindent 4 }}
  ports:
    - { name: http, port: 4000, targetPort: http }
