{{- if not .Values.existingKeySecret }}
{{- $name := include "nightjar.keySecret" . }}
{{- $live := lookup "v1" "Secret" .Release.Namespace $name }}
# Invites hold this key's fingerprint, so it outlives upgrades and the release itself.
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "nightjar.labels" . | nindent 4 }}
  annotations:
    helm.sh/resource-policy: keep
data:
  key.pem: {{ dig "data" "key.pem" (genPrivateKey "ed25519" | b64enc) $live }}
{{- end }}
