apiVersion: v2
name: nightjar
description: Rooms of Nightjar's games on several pods, behind one lobby
type: application
version: 0.1.0
# The first to label a StatefulSet's pods with their index.
kubeVersion: ">=1.28.0-0"
