"""Learn where people look, and use it to recognise actions in video."""
