/** What a heading says about its column, in English, German, French, Italian and Spanish. */
const CUES = {
  identifier:
    /\b(shelf ?marks?|call ?(no|number)|\w*signatur|cote|segnatura|signatura|id|identifier|isbn|issn|doi|zip|post ?code|plz|code|\w*phone|telefon|inventory|inventar\w*|accession|ref|no|nr|\w*nummer|numero)\b|\bnumber$/,
  date: /\b(dated?|\w*datum|datierung|data|fecha|born|died|geboren|gestorben|year|\w*jahr|annee|anno|ano)\b/,
  time: /\b(time|\w*zeit|heure|ora|hora|start|end|beginn|ende)\b/,
  amount:
    /\b(price|amount|total|sum|count|cost|quantity|population|number of|preis|betrag|summe|anzahl|prix|montant|prezzo|precio)\b/,
  question: /^(is|has|was|ist|hat)\b|\b(signed|stamped|illustrated|handwritten)\b/,
  person:
    /\b(authors?|editors?|senders?|recipients?|receivers?|addressees?|persons?|people|writers?|signator(y|ies)|photographers?|artists?|full name|autor(in|en|e)?|verfasser\w*|absender\w*|empfanger\w*|herausgeber\w*|personen|auteurs?|expediteur|destinataire|mittente)\b/,
  notPerson:
    /\b(first|last|given|family|surname|vorname|nachname|prenom|place|city|town|address|ort|adresse|company|firma|organi[sz]ations?|role|title|occupation)\b/,
  category:
    /\b(type|typ|kind|art|category|kategorie|categorie|genre|gattung|class|sex|gender|geschlecht|tipo)$/,
  transcription: /\b(trans[ck]ri\w+|trascrizione|(full ?|voll|page )?text[eo]?|testo|ocr)$/,
  box: /\b(b?box|bounds)$/,
  note: /^(my |own |internal )?(notes?|comments?|remarks?|todo|to do|notiz(en)?|bemerkung(en)?|anmerkung(en)?|kommentare?|remarques?|commentaires?|notas?|checked|verified|done|gepruft|erledigt|annotator|transcriber|bearbeiter(in)?|(checked|entered|transcribed|labell?ed|photographed|scanned|gepruft|erfasst|fotografiert) (by|on|von|am)|date (checked|entered|transcribed|photographed|scanned)|timestamp|zeitstempel|last modified)$/,
  container:
    /^(folder|directory|path|box|drawer|ordner|pfad|kasten|karton|schachtel|schublade)( (no|nr|number))?$/,
  counter: /^(|no|nr|n|row|zeile|index|id|lfd nr)$/,
};

function wordsOf(heading: string): string {
  return heading
    .normalize("NFKD")
    .replace(/(?<=\p{Script=Latin})\p{M}+/gu, "")
    .normalize("NFC")
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();
}

export function suggests(heading: string, cue: keyof typeof CUES): boolean {
  return CUES[cue].test(wordsOf(heading));
}

/** `Größe (cm)` gives `grosse_cm`: some providers take only such keys in a schema, and only 64 characters. */
export function plainName(heading: string): string {
  return wordsOf(heading).slice(0, 60).trim().replaceAll(" ", "_");
}
