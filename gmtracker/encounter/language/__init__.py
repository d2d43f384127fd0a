"""The quick-entry language: lines of text in, actions and questions out."""
