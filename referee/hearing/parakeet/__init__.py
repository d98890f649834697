"""NVIDIA's Parakeet on ONNX Runtime, as a second opinion on Whisper's words."""
