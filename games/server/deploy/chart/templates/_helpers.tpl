{{/* Short enough for a pod's index and a revision's hash to be added. */}}
{{- define "nightjar.name" -}}
{{- $name := ternary .Release.Name (printf "%s-nightjar" .Release.Name) (contains "nightjar" .Release.Name) -}}
{{- $name | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{- define "nightjar.selector" -}}
app.kubernetes.io/name: nightjar
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "nightjar.labels" -}}
{{ include "nightjar.selector" . }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "nightjar.keySecret" -}}
{{ .Values.existingKeySecret | default (printf "%s-key" (include "nightjar.name" .)) }}
{{- end }}

{{/*
How many pods need a way in. That includes those which this upgrade removes, since their players
are connected until the matches end. A later upgrade clears them away.
*/}}
{{- define "nightjar.reachablePods" -}}
{{- $live := lookup "apps/v1" "StatefulSet" .Release.Namespace (include "nightjar.name" .) -}}
{{- max .Values.replicas (dig "spec" "replicas" 0 $live) (dig "status" "replicas" 0 $live) -}}
{{- end }}

{{/* What the Services that players use have in common. Takes `service`, from the values, and `port`. */}}
{{- define "nightjar.publicService" -}}
type: {{ .service.type }}
{{- if ne .service.type "ClusterIP" }}
externalTrafficPolicy: {{ .service.externalTrafficPolicy }}
{{- end }}
ports:
  {{- range $name, $protocol := dict "http" "TCP" "quic" "UDP" }}
  - name: {{ $name }}
    protocol: {{ $protocol }}
    port: {{ $.port }}
    targetPort: {{ $name }}
    {{- if eq $.service.type "NodePort" }}
    nodePort: {{ $.port }}
    {{- end }}
  {{- end }}
{{- end }}
