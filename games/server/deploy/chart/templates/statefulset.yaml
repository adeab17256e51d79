{{- $name := include "nightjar.name" . }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- include "nightjar.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  serviceName: {{ $name }}-peers
  # No pod waits for another to start. Updates still go one at a time.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "nightjar.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "nightjar.labels" . | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      terminationGracePeriodSeconds: {{ add .Values.drainSeconds 30 }}
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        fsGroup: 65534
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: server
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          # Nothing here depends on `replicas`, so scaling restarts no pod.
          args:
            - --rooms={{ .Values.rooms }}
            - --players={{ .Values.players }}
            - --drain-s={{ .Values.drainSeconds }}
            - --key=/key/key.pem
            - --peers={{ $name }}-peers:4000
            - --public-address={{ .Values.publicHost }}:{{ add1 .Values.service.port }}
            - --public-port-offset=$(POD_INDEX)
            {{- if .Values.ingress.enabled }}
            - --public-address=wss://{{ .Values.ingress.host }}/fps/$(POD_INDEX)
            {{- end }}
            {{- range .Values.allowOrigins }}
            - {{ printf "--allow-origin=%s" . | quote }}
            {{- end }}
            {{- range .Values.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: POD_INDEX
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['apps.kubernetes.io/pod-index']
          ports:
            - { name: http, containerPort: 4000, protocol: TCP }
            - { name: quic, containerPort: 4000, protocol: UDP }
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          # A restart ends every match on the pod, so this is patient.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 3
            failureThreshold: 6
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: key, mountPath: /key, readOnly: true }
      volumes:
        - name: key
          secret:
            secretName: {{ include "nightjar.keySecret" . }}
            items: [{ key: key.pem, path: key.pem }]
            defaultMode: 0440
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "nightjar.selector" . | nindent 14 }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- with .Values.nodeSelector }}
      nodeSelector: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.tolerations }}
      tolerations: {{- toYaml . | nindent 8 }}
      {{- end }}
