title: Printed pages (synthetic)
documents: scans   # bibliothek_p1.jpg and bibliothek_p2.jpg are one item
truth: truth
prompt: Transcribe every page, heading included. Keep the spelling and the line breaks.
fields:
  text: transcription
