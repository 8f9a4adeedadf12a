// Each entry is a regular expression of whole words, without regard to case, in the order English,
// Chinese, Spanish, French, Arabic, Russian. A final * stands for any ending.

export const VOCABULARY = {
  /** What a reply calls its result. */
  answer: [
    "answers?|ans|(?:my|final|best) (?:choice|pick|guess|selection|option)|conclusion|verdict|solution|response",
    "答案|答|结论|回答|选择|解答",
    "respuestas?|solución|conclusión|elección",
    "réponses?|choix",
    "[اإ]جاب*|ال[اإ]جاب*|جواب*|الجواب|الصواب|اختياري|الحل|الخلاصة",
    "ответ|ответы|ответом|выбор|вывод|итог",
  ],
  right: [
    "correct|right|true|best|better|strong(?:er|est)|obvious|accurate|appropriate|suitable|likely|plausible|closest|valid|fitting|reasonable|consistent|supported|winner|preferable",
    "正确|对的|最佳|合适|恰当|准确|合理|最可能|最有可能|最接近|贴切|当选|符合|相符|吻合|一致|成立",
    "correct[ao]s?|adecuad*|acertad*|apropiad*|verdader*|ciert[ao]s?|mejor|probable|válid*|precis[ao]|coherente",
    "correcte?s?|bon(?:ne)?s?|exacte?s?|justes?|vraie?s?|meilleure?s?|mieux|appropriée?s?|pertinente?s?|cohérente?s?|préférables?",
    "(?:ال)?(?:صحيح*|[أا]صح|[أا]نسب|مناسب*|[أا]دق|[أا]فضل|[أا]رجح|[أا]قرب)",
    "правильн*|вер(?:ен|на|но|ны|ный|ная|ное|ные|ным)|подходящ*|лучш*|точн*|вероятн*|корректн*",
  ],
  fits: [
    "fits?|match(?:es)?|works|holds|appl(?:y|ies)|remains|makes sense|captures|describes (?:it|the)|agrees|aligns|explains|confirmed|yes",
    "对(?=[，。,.;；!\\n]|$)|可选|是的",
    "encajan?|coinciden?|corresponden?|se ajusta|se (?:confirma|cumple)|sí",
    "convien(?:t|nent)|conformes?|confirmée?s?|s['’]impose|correspond(?:ent)?|oui",
    "[يت](?:طابق|تطابق|ناسب|توافق|تفق)|نعم",
    "подход[ия]т|соответству[ею]т|совпадает|подойд[её]т|подтвержда[ею]тся|да",
  ],
  wrong: [
    "incorrect|wrong|false|inaccurate|unlikely|le(?:ss|ast) (?:likely|plausible|accurate|appropriate)|implausible|irrelevant|inconsistent|invalid|ruled out|eliminated|excluded|contradicts?|fails?|off|distractors?|out",
    "错误|错|有误|不太可能|排除|不符|不对|无关|矛盾",
    "incorrect[ao]s?|fals[ao]s?|erróne*|(?:poco|menos) probable|improbable|descartad*|descartan?|contradicen?",
    "incorrecte?s?|faux|fausses?|erronée?s?|(?:peu|moins) probable|inexacte?s?|exclue?s?|écartée?s?|à (?:écarter|exclure|rejeter)|hors sujet|contredit",
    "(?:ال)?(?:خاطئ*|خطأ|مستبعد*)|[يت]خالف",
    "невер*|маловероятн*|менее вероятн*|неправильн*|ошибоч*|противореч*|исключ*|отпада*",
  ],
  not: [
    "not|cannot|[a-z]+n['’]t|never|neither|nor|no",
    "不|并非|非|没有|未|无法",
    "ni|tampoco",
    "pas|non|ne(?! \\S+ (?:plus |donc )?que)|n['’]",
    "ليس|ليست|لا|غير|لم|لن",
    "не|ни|нет",
  ],
  /** Before a letter, these set it aside. */
  discard: [
    "rather than|confused with|mistaken for|instead of|as opposed to|in contrast to|unlike|except|rules? out|ruling out|eliminat*|exclud*|reject*|discard*|than|over",
    "排除|而非|除了",
    "descart*|en lugar de|en vez de|a diferencia del?|excepto",
    "élimin*|écart*|exclu*|plutôt que|au lieu de|sauf|contrairement à",
    "[أنا]ستبعد|استبعاد|بدلا من|بخلاف|على عكس",
    "исключ*|отбрас*|отверг*|вместо|чем|кроме|в отличие от",
  ],
  choose: [
    "choose|chose|prefer|favou?r|bet on|select|pick|go(?:ing)? (?:with|for)|opt for|settle on|say|vote for|lean(?:ing)? towards?|(?:switch|chang|revis|stick|stay)*(?: my answer| it| that)? (?:to|with)|leav(?:es|ing)(?: us)?(?: with)?|left with|make that|i meant?|(?:confident|sure) (?:in|of|about)|i['’]m thinking",
    "选(?!项)|选择|改为|改成|倾向于?|剩下?",
    "elijo|prefiero|voy con|elegir*|elegimos|escojo|escog*|seleccion*|opt(?:o|aría) por|me (?:quedo con|inclino por|decanto por)|marc(?:o|ar|aría)|responder*|quiero decir|diría|queda",
    "choisi*|préfère|retiens|retenons|retenir|opte(?:rais)? pour|penche pour|sélectionne|dirais|veux dire|répond(?:s|rais)|coche*|reste",
    "س?[أنا]ختار|[أا]رجح|[أا]ميل إلى|س?[أا]جيب(?: ب)?|يجب اختيار|[أا]قصد|[أا]عني|يبقى|يتبقى",
    "выбира*|предпоч*|голосую за|выбер*|выбра*|склоняюсь к|остановлюсь на|оста[её]тся|отвечаю|ответил*|отмет*",
  ],
  is: [
    "is|are|be|was|it['’]s|that['’]s|(?:corresponds?|corresponding|points?|leads?) to|matches",
    "是|为|即|对应",
    "es|son|ser|será|sería|corresponde (?:a|al|con)|se trata de",
    "est|sont|être|serait|sera|s['’]agit d[eu]|correspond à",
    "هو|هي|هما|[يت]كون|إنها?|أنها?",
    "это|является|будет|явля[ею]тся",
  ],
  /** What leads to a conclusion, or from a rejected option to the chosen one. */
  so: [
    "so(?! (?:is|are|does|do) )|consequently|overall|in (?:conclusion|summary|short)|therefore|thus|hence|but|actually|rather|i mean|instead|finally",
    "因此|所以|可见|故|而是|综上|应该?",
    "sino|por ende|en consecuencia|por consiguiente|en conclusión|por (?:lo )?tanto|así que|entonces|en realidad",
    "mais|par conséquent|en conclusion|donc|ainsi|plutôt|finalement",
    "بل|وعليه|لكن|إذن|لذلك|لذا|بالتالي|إنما",
    "а|но|таким образом|значит|итак|следовательно|поэтому",
  ],
  option: [
    "options?|choices?|letters?|alternatives?|statements?",
    "选项|项",
    "opci[oó]n(?:es)?|alternativas?|letras?|incisos?|afirmación",
    "propositions?|lettres?|affirmations?",
    "(?:ال)?(?:خيار*|اختيار|حرف|بديل|عبارة)",
    "вариант*|букв*|пункт*|утверждение",
  ],
  /** Words that may stand between a cue and its letter, or between a letter and its verdict. */
  filler: [
    "the|my|our|both|all|however|in fact|in my (?:opinion|view)|i (?:think|believe)|has to|only|most|also|one|clearly|definitely|probably|likely|certainly|indeed|still|then|therefore|thus|actually|really|simply|obviously|here|would|must|should|can|could|does|do|seems?|appears?|looks?|to|an?(?= [a-z])|text",
    "的|了|应该?|应当|就|也|都|均|才|最|更|则|可以?|显然|明显|说法|表述|描述|两|有|只|能|确实|肯定",
    "mi|la|las|el|del?|al|una?|los|lo|más|también|solo|claramente|sin duda|parece|que|se|única|en cambio|sin embargo|queda",
    "ma|mon|à|du|une|l['’]|les?|plus|aussi|bien|seule?|donc|clairement|sans doute|semble|celle|qui|également|en fait|en revanche|doit",
    "فقط|أيضا|الأكثر|بالتأكيد|على الأرجح",
    "мой|наиболее|только|тоже|также|именно|скорее всего|всего|вс[её]-таки|вс[её] же|однозначно|под",
  ],
  also: ["also|too|as well", "也", "también", "aussi|également", "أيضا|كذلك", "тоже|также"],
  and: ["and|as well as", "和|与|及|以及", "y|como", "et", "و", "и"],
  or: ["or", "或者?|还是|到|至", "o|u", "ou", "أو|أم", "или|либо"],
  /** After a capital A that opens a sentence, these show that it is no article or preposition. */
  continues: [
    "because|since|as|which|given|due",
    "因为",
    "porque|ya que|pues",
    "car|parce|puisque",
    "لأن*",
    "потому|так как|поскольку",
  ],
  /** A letter after these names something in the picture. */
  label: [
    "points?|country|firm|curve|line|area|region|figure|panel|image|picture|person|player|city|vitamin|plan|label(?:l?ed)?|bundle|job|good|company|type|zone|site",
    "图|点|区域|曲线",
    "punto|país|curva|figura|zona|vitamina|imagen",
    "pays|courbe|vitamine|région",
    "النقطة|المنطقة|الشكل|المنحنى",
    "точк*|стран*|крив*|рисун*|област*|витамин*",
  ],
  /** A thought that the reply entertains without holding it. */
  supposing: [
    "(?:al)?though|while|whereas|originally|(?:earlier|previous)(?= answer)|was (?:going|about) to|had (?:the|it)|were it|otherwise|at first|initial*|first (?:thought|guess|instinct|impression)|tempt*|(?:one|some|you|many|people) (?:might|may|could|would)|if|whether|unless|for example|e\\.g|format",
    "虽然|尽管|本来|原本|(?:之前|先前)(?=的?(?:回答|答案))|起初|最初|一开始|乍一?看|如果|假如|若|是否|容易误|例如",
    "aunque|iba a|si bien|al principio|inicialmente|a primera vista|pensé|si|podría parecer",
    "bien que|j['’]allais|même si|tandis que|alors que|d['’]abord|au début|à première vue|initialement|on pourrait",
    "رغم|مع أن|كنت|بينما|في البداية|ظننت|للوهلة الأولى|إذا|لو",
    "хотя(?! нет)|хотел*|сперва|сначала|на первый взгляд|если|изначально",
  ],
  condition: ["if", "如果|假如|若", "si", "s['’]ils?", "إذا|لو|إن كان*", "если"],
  /** A sentence with one of these sets another option against the chosen one. */
  contrast: [
    "unlike|(?:in|by) contrast|on the other hand|whereas|while|would",
    "相比之下|相反|而(?!是)|则",
    "en cambio|a diferencia|mientras|por (?:el contrario|otro lado)|[a-z]+ría",
    "en revanche|contrairement|tandis|alors que|quant à|[a-z]+rait",
    "أما|بينما|بخلاف|في حين",
    "в отличие|напротив|тогда как|в то время как|же|бы",
  ],
  /** After a comma, these show that the supposition goes on. */
  would: ["would|might|could", "则|就|那么", "sería|podría", "serait|pourrait", "لكان*", "бы"],
  correction: [
    "wait|hold on|hmm+|(?:looking|look|looked) (?:again|closer)|closer (?:look|inspection)|re-?(?:check|examin|read)*|misread|i was wrong|actually|correction|on (?:second|reflection)|second (?:look|thought)|mistake|scratch that|i mean|sorry|reconsider*|oops|no(?=[,.!])",
    "等等|不对|更正|重新|改选|改为|其实|纠正",
    "espera|un momento|mirando mejor|corrijo|corrección|en realidad|pensándolo|rectifico|perdón",
    "attendez|un instant|y regardant|attends|réflexion|en fait|corrige|pardon|finalement",
    "انتظر|تصحيح|في الواقع|عفوا|مهلا|أصحح",
    "подождите|стоп|передумал*|исправ*|на самом деле|нет(?=[,.!])",
  ],
  declines: [
    "sorry|apolog*|unable|can(?:not|['’]t) (?:be )?(?:see|tell|say|view|answer|determin|decid|choos|pick|identif|help|assist)*|none of|not enough|insufficient|don['’]t know|impossible to|not sure",
    "抱歉|对不起|无法|不能确定|不知道|都不|均不|没有正确|不足",
    "lo siento|disculp*|no (?:puedo|sé|es posible|se puede)|ningun*|falta información|imposible",
    "désolée?|ne (?:peux|sais)|aucune?|impossible",
    "عذرا|آسف|أعتذر|لا (?:أستطيع|يمكن*|أعرف|يوجد|توجد)|يتعذر",
    "извините|к сожалению|не (?:могу|знаю)|невозможно|нельзя|ни один|недостаточно",
  ],
} satisfies Record<string, string[]>;

/** "The second option" is B. */
export const ORDINALS: Record<string, string> = {
  A: "first|第一个?|primera?|premi(?:er|ère)|الأول[ى]?|перв*",
  B: "second|第二个?|segund[ao]|deuxième|الثاني[ة]?|втор*",
  C: "third|第三个?|tercera?|troisième|الثالث[ة]?|трет*",
  D: "fourth|第四个?|cuart[ao]|quatrième|الرابع[ة]?|четв[её]рт*",
  E: "fifth|第五个?|quint[ao]|cinquième|الخامس[ة]?|пят*",
};

export const LAST = "last|最后一个?|últim[ao]|derni(?:er|ère)|الأخير[ة]?|последн*";

/** Other ways of writing an option's letter. Cyrillic letters go by their looks where they have a Latin twin. */
export const LETTER_NAMES: Record<string, string[]> = {
  A: ["А", "أ", "ا", "ألف", "الألف", "إيه"],
  B: ["В", "Б", "ب", "باء", "الباء", "بي"],
  C: ["С", "ج", "جيم", "الجيم", "سي"],
  D: ["Д", "Г", "د", "دال", "دي"],
  E: ["Е", "ه", "هاء"],
};

/** A reply that uses Б or Г counts in its own alphabet, where В comes third. */
export const CYRILLIC_ORDER = "АБВГД";
