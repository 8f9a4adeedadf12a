# The contenders. These four run on your computer, and need no key.
models:
  - tesseract/eng
  - tesseract/deu
  - tesseract/frk
  - { id: deu-small-scans, model: tesseract/deu, longEdge: 360 }
