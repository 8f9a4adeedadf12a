/** Shelfmark, title, place, year and pages of works that do not exist. */
export const CARDS = [
  ["Hf 2041", "Über die Brücken und Fähren am Oberrhein", "Basel", 1887, 214],
  ["Nb 318", "A Survey of the Tide Mills of the Eastern Counties", "Norwich", 1902, 96],
  ["Km 7756", "Die Zünfte der Färber und ihre Bücher", "Zürich", 1911, 342],
  ["Ra 1290", "Notes on Lighthouse Lamps and their Fuel", "Glasgow", 1874, 58],
  ["Ge 463", "Wörterbuch der Flößerei im Schwarzwald", "Tübingen", 1926, 187],
  ["Bd 5082", "Fifty Years of Rainfall in the Border Hills", "Carlisle", 1931, 143],
  ["Td 927", "Größe und Gewicht älterer Kirchenglocken", "Köln", 1895, 76],
  ["Ma 6614", "The Canal Carriers and their Account Books", "Leeds", 1908, 265],
  ["Pe 3375", "Berichte über den Obstbau in höheren Lagen", "Graz", 1869, 120],
  ["Ek 849", "Catalogue of Maps in the Harbour Office", "Bristol", 1953, 412],
  ["Ha 1538", "Straßennamen und Märkte der Altstadt", "Lübeck", 1922, 89],
  ["Rb 7203", "Paper Making in the Northern Valleys", "Kendal", 1948, 231],
];

/** The first line of each page is its heading. */
export const PAGES = {
  bibliothek: [
    `Bericht der Stadtbücherei
Im verflossenen Jahre wurden 4.812 Bände ausgeliehen,
die meisten während der Wintermonate. Der Lesesaal
blieb im März wegen größerer Schäden am Dache für
zwölf Tage geschlossen. Für die Anschaffung neuer
Bücher bewilligte der Rat 350 Mark; außerdem schenkte
der Gewerbeverein eine Sammlung älterer Landkarten.`,
    `Ausblick
Da die Gestelle längst überfüllt sind, müssen die
Zeitungen künftig im Keller aufbewahrt werden. Ein
gedrucktes Verzeichnis soll im Frühjahr erscheinen
und für 40 Pfennig an der Pforte erhältlich sein.`,
  ],
  faehre: [
    `Ordnung für die Fähre
Die Fähre verkehrt täglich von Sonnenaufgang bis zur
Dämmerung. Fußgänger zahlen 5 Pfennig, Fuhrwerke
mit zwei Pferden das Sechsfache. Bei Hochwasser oder
Eisgang ruht der Betrieb. Wer am jenseitigen Ufer
wartet, läute die Glocke dreimal und gedulde sich.
Beschwerden nimmt das Bürgermeisteramt entgegen.`,
  ],
  harbour: [
    `Notice to Shipmasters
From the 14th of October the light on the north pier
will show red, and the old beacon will be taken down.
Vessels drawing more than 11 feet should wait for half
flood before they cross the bar. Harbour dues (3d. per
ton) are payable at the office within two days; ballast
may not be thrown overboard inside the breakwater.`,
  ],
  weather: [
    `The Weather of the Year
January opened with a hard frost, which held for
nineteen days and stopped every mill on the river.
The spring was dry & unusually mild. In all, 31.6 inches
of rain were measured, against 28.4 in the year before;
nearly a fifth of this fell in a single week of July,
when the lower meadows lay wholly under water.`,
  ],
  weinlese: [
    `Von der Weinlese
Nach einem kühlen Frühling brachte der August große
Hitze, so daß die Trauben früher reiften als gewöhnlich.
Die Lese begann am 23. September und währte zehn Tage.
An den südlichen Hängen übertraf der Ertrag alle
Erwartungen; im Tale hingegen hatte der Hagel viele
Stöcke beschädigt. Fässer waren kaum zu bekommen.`,
  ],
};
