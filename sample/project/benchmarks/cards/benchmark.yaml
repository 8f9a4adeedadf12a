title: Catalogue cards (synthetic)
documents: scans
truth: truth.csv
prompt: Read this library catalogue card. Keep its spelling.
# A language model is given the prompt and the descriptions.
# An OCR engine returns plain text, in which each pattern finds its field.
fields:
  shelfmark:
    type: exact
    description: The letters and number after "Sign."
    pattern: 'S\S+ +(\S+ ?\d+)'
  title:
    type: fuzzy
    pattern: '\d.*\n+((?:[^\d\n]+\n+){1,2}).*\d{3}'
  place:
    type: text
    description: Place of publication
    pattern: '(\p{L}+) ?, *\d'
  year:
    type: number
    description: Year of publication
    pattern: ', *(\d{4})'
  pages:
    type: number
    description: Number of pages
    pattern: '(\d+) *pp'
