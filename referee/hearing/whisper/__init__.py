"""Whisper on ONNX Runtime, searching a dictionary over a window no longer than the speech."""
