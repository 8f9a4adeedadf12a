// English, German, French, Italian, Spanish, Dutch and Latin, in lower case without accents.

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

export const MALE_TITLES = words(
  "mr mister herr herrn hr hrn monsieur signor signore sig senor dhr heer meneer mijnheer dominus",
);
export const FEMALE_TITLES = words(`mrs ms miss madam frau fraulein frl madame mme mademoiselle mlle
  signora signorina sigra senora senorita sra srta dona mevrouw mevr mw juffrouw`);

/** Never a name, wherever they stand. */
export const TITLES =
  words(`dr doctor doktor docteur dottor dottore dott dottoressa dra drs prof professor professeur
  professore profesor phd esq rev revd reverend hon messrs herren messieurs mm ing ingenieur dipl lic cand
  phil med jur iur rer pol theol oec habil mag avv mgr dir direktor direktorin director directeur direttore
  generaldirektor vizedirektor subdirektor prasident praesident prasidenten president presidente vizeprasident
  vizeprasidenten viceprasident viceprasidenten vice vize regierungsrat nationalrat standerat bundesrat
  stadtrat hofrat geheimrat oberst oberstleutnant leutnant colonel lieutenant capt captain capitaine
  advokat notar rechtsanwalt sekretar secretary prokurist konsul consul pfr ppa pp sign gez`);

/** Titles in front of a name, but names themselves elsewhere. */
export const RANKS = words(`sir lord lady dame don graf grafin baron freiherr furst count comte conte conde
  general major hauptmann pfarrer pastor pater father abbe maitre minister magister fr sr me`);

export const PARTICLES = words(
  "von vom van de der den du des la le les di da del della dei degli dos ten ter te zu zur zum of the het y",
);

export const GENERATIONS = new Map([
  ...[...words("jr jun junior fils")].map((word) => [word, "junior"] as const),
  ...[...words("sr sen senior pere")].map((word) => [word, "senior"] as const),
  ...[...words("ii iii iv vi vii viii ix xi xii xiii xiv xv xvi")].map((word) => [word, word] as const),
]);

/** They mark a firm, and may be left out of its name. */
export const LEGAL_FORMS = words(`ag gmbh kg ltd limited inc plc llc corp sa sarl spa nv bv co cie comp
  company compagnie aktiengesellschaft firma fa and und et`);

/** They mark a firm or institution, and are part of its name. */
export const INSTITUTION =
  /gesellschaft|verein|verband|fabrik|kammer|departe?ment|direktion|verwaltung|^(?:bank|banque|societe|society|universi.*|institut.*|office|amt|museum|library|bibliothe.*|press|verlag)$/;
