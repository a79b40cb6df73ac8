"""The Gemini ride designer and request parser."""
