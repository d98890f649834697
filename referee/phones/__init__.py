"""Players' phones as buzzers and microphones, on the local network."""
