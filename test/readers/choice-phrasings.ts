// Model-written and model-labelled. Each line is the intended choice ("-" for none), a space, and the reply.

export const OPTIONS = {
  A: "A decrease in trade",
  B: "Baroque",
  C: "the Silk Road",
  D: "1848",
  E: "Ming porcelain",
};

export const PHRASINGS = {
  en: String.raw`
C After weighing everything, I'd have to go with C here.
B The ornate façade gives it away — B.
D A careful look at the banner shows the year, so D is the one.
A A
B b.
C **C) the Silk Road**\n\nA caravan is visible, and B would need a church.
E A. No ships are shown.\nB. Wrong period.\nC. Not supported.\nD. Too late.\nE. The blue glaze matches.\n\nOverall, E.
B Answer: A\n\nHmm, hold on. The columns are twisted. It has to be B.
- I'm not able to identify people in photographs.
C While option A is tempting, option C captures the scene better.
A The answer is a decrease in trade.
D The poster dates from 1848.
B,E Both (B) and (E) apply.
- Let us look at each option. Option A talks about trade, which could be relevant. Option B is about
C <think>Maybe the answer is A.</think>\nC
B The answer is not A. It's B.
D I considered B and C but neither works; D does.
E \boxed{\text{E}}
A Of the five, only A agrees with the chart.
C Point A lies above point B, which means choice C.
B My answer: (b) Baroque, as a result of the heavy ornament.
- It could be B or C.
D ### Final Answer\n\n**D**
C A, B, D and E can all be ruled out.
B The building is Baroque, not Ming porcelain.
E I am fairly confident that E is what the picture shows.
A The best-supported statement is A, since C and D concern later periods.
C Answer - C. Note that answer B would be right only for Europe.`,
  zh: String.raw`
B 从建筑风格来看，这道题应该选B。
C 图中有骆驼商队，所以C项符合题意。
D A项错误；B项与材料无关；C项时间不符；D项正确。
A 答：A
E 经过分析，我认为最合理的选项为 E。
B 很多人会误选A，其实正确的是B。
- 图片无法显示，请重新上传。
A,C 正确选项有A和C。
D 排除A、B、C，答案只能是D。
C 先看A，不成立。再看C，与图一致。
B 我的答案是：（B）巴洛克
E 这是明代瓷器，对应选项E。
- A和B都有可能，难以确定。
C 答案是A。等等，我看错了，应该是C。
B,D 答案：BD
D 综上所述，D为最佳答案。
A 选A，因为B、C两项都与图表相反。
C C。图中展示的是丝绸之路。
B 图中A点高于C点，因此本题答案为B选项。
E 故本题正确答案为：\n\nE
- 首先分析选项A，贸易减少意味着
D 与图片最匹配的是D。
B 不选A，选B。
C 根据图示信息可判断为C`,
  es: String.raw`
B A juzgar por la fachada, la opción B.
C La alternativa que mejor describe la imagen es la C.
D Me parece que es la D, aunque la B también tiene sentido.
A La A es la correcta.
E Tras analizar las opciones, me quedo con la E.
- No me es posible determinarlo con esta imagen.
B Ni A ni C: la respuesta es B.
C A) Incorrecta.\nB) No corresponde.\nC) Correcta, se ve una caravana.\nD) Incorrecta.
B,D Las opciones B y D son válidas.
D Respuesta final: d
A Yo marcaría la A porque las demás no aparecen.
C Al principio elegí la B, pero en realidad es la C.
E En conclusión, la opción E describe la pieza.
- Podría ser la A o la B.
B Se trata del estilo barroco (opción B).
D El cartel es de 1848.
C La B queda descartada; la C, en cambio, sí encaja.
A La respuesta correcta sería, por tanto, la A.
E Sin duda, E.
B A mi parecer, debe ser la letra B.
C Opción C: la Ruta de la Seda.
- Veamos. La opción A habla de comercio y la opción B de
D Todo apunta a la D.
B No creo que sea la A. Creo que es la B.`,
  fr: String.raw`
B À mon avis, il faut cocher la case B.
C C'est la C.
D D'après l'affiche, la proposition D est la plus plausible.
A La réponse attendue est donc la A.
E Je pencherais pour E.
- Il m'est impossible de répondre sans l'image.
B A est fausse, C aussi ; B est juste.
C A. Non.\nB. Non.\nC. Oui, on voit une caravane.\nD. Non.
A,E Il y a deux bonnes réponses : A et E.
D Réponse finale : **D**
B Le style est baroque, ce qui correspond à l'option B.
C Je pensais à A, mais c'est en fait C.
- J'hésite entre B et D.
E L'option qui décrit le mieux l'objet est l'option E.
A On retiendra la A, les autres étant hors sujet.
D L'affiche date de 1848.
B Ni A ni D, mais bien B.
C La réponse n'est pas B. Il s'agit de C.
E Par élimination, E.
B Mon choix se porte sur la B.
D Le point A est au-dessus de la courbe C, d'où la réponse D.
A A, car les échanges diminuent.
- Examinons les choix. L'option A évoque le commerce, l'option B
C La bonne option : c)`,
  ar: String.raw`
B بناءً على الزخارف، فإن الإجابة هي B.
C الخيار (ج) هو الصحيح.
D أعتقد أن الخيار D هو الأنسب.
A الإجابة الصحيحة: أ
E بعد التحليل، أختار هـ.
- لا تتوفر معلومات كافية في الصورة.
B الخيار A خاطئ، والخيار B صحيح.
C الجواب هو جيم.
A,D الإجابتان الصحيحتان هما A و D.
D الإجابة النهائية: **د**
B ب) الباروك
C ليس A ولا B، وإنما C.
- قد تكون A أو C.
E الصورة تُظهر خزفًا، وهذا يتوافق مع الخيار E.
D يعود الملصق إلى عام 1848.
A أرى أن A هي الإجابة.
B الإجابة A. عفوًا، أقصد B.
C إذن الاختيار الصحيح هو (C) لأن القافلة ظاهرة.
E نستبعد A وB وC وD.
D الخيار الأكثر دقة هو D، أما B فغير صحيح.
B إجابتي: باء
C A: غير صحيح\nB: غير صحيح\nC: صحيح\nD: غير صحيح
- آسف، الصورة غير واضحة.
A بالتالي، A.`,
  ru: String.raw`
B В данном случае верным будет вариант B.
C С учётом каравана на картинке ответ — C.
D Думаю, что D.
A Ответ: А
E Я бы выбрал E, так как это фарфор.
- По этой картинке определить ответ нельзя.
B Правильный ответ: Б
C A — неверно.\nB — неверно.\nC — верно.\nD — неверно.
B,E Подходят B и E.
D Ответ: Г
B Вариант В лучше всего описывает здание.
C Не B, а C.
- Возможно, A или D.
D Плакат относится к 1848 году.
A Таким образом, правильным является вариант A.
E Окончательный ответ: **E**.
C Ответ B. Хотя нет, всё-таки C.
B На изображении барокко, что соответствует варианту B.
D Варианты A и B отпадают, остаётся D.
A Мой выбор — A.
C В центре изображён караван. Это вариант С.
- Рассмотрим варианты. Вариант A говорит о торговле, вариант B о
E Наиболее точное описание даёт вариант E.
B ответ: b`,
};

export const LONGER_PHRASINGS = {
  en: String.raw`
C Step 1: The map shows routes across Asia.\nStep 2: Check the options.\n- **A**: trade rose, so this does not fit.\n- **B**: a European style.\n- **C**: the routes match exactly.\n- **D**: no date is visible.\nSo I'm going with **C**.
B B is my answer. A would be the correct answer if the chart sloped down.
D The correct answer is D. Option A is wrong because trade grew. Option B is true of the church, but that is not what is asked.
E Option E.
A I'd put my money on A.
C The question asks which statement is NOT true. A is true. B is true. C is false. Hence the answer is C.
B There is no doubt that the answer is B.
D Not sure, but probably D.
- Answer: F
C The evidence favours C over B.
B Answer: B or, more precisely, late Baroque.
A,B,D A, B and D
E (E)
C I can't see the legend clearly, but my best guess is C.
B The style that the architect chose can only be B.
- The answer should be given as [[X]], but I cannot see any image.
D Between B and D, D is better.
A Correct option → A
C It's a close call between A and C, and I prefer C.
B A: no\nB: yes\nC: no\nD: no`,
  zh: `
C 解析：A项，贸易并未减少，排除；B项，巴洛克属于欧洲，排除；C项，符合图中路线，当选；D项，无时间信息，排除。
B 毫无疑问是B。
D 本题考查欧洲革命。D正确，ABC错误。
A 答案为A项。B、C、D三项均不符合题意。
E 我觉得E比较合适。
C 虽然B有一定道理，但C更符合图片内容。
- 以上选项均不正确。
B 【B】
D 答案不是A，应该是D。
A 因此，最能反映图表变化的是选项A（贸易减少）。
C 正确答案：c
B 我选B而不是C。`,
  es: String.raw`
C Analicemos:\n1. La opción A no encaja.\n2. La opción B tampoco.\n3. La opción C refleja lo que muestra el mapa.\nPor consiguiente, la C.
B La correcta es la B; la A es un distractor.
D No estoy seguro, pero diría que la D.
A Mi respuesta es A, no B.
E Considero que la E es la más acertada.
- Ninguna de las opciones es correcta.
C Entre la B y la C, prefiero la C.
B R: B
D La respuesta es la A. Un momento, mirando mejor, es la D.
A Debemos escoger el literal A.
C Voy con la C.
B,C Tanto B como C son correctas.`,
  fr: String.raw`
C Analysons :\n- A : hors sujet.\n- B : style européen, à écarter.\n- C : cohérent avec la carte.\n- D : aucune date.\nPar conséquent, C.
B La réponse B est la bonne, la réponse A étant fausse.
D Je ne suis pas sûr, mais je dirais D.
A Ma réponse : A, et non B.
E Il me semble que E est la plus adaptée.
- Je n'ai pas accès à l'image.
C Entre B et C, je préfère C.
B Sans hésiter : B !
D Réponse A. Non, pardon, réponse D.
A J'opterais pour la proposition A.
C La réponse C.
B Ce ne peut être que B.`,
  ar: String.raw`
C لنحلل الخيارات:\nأ) لا علاقة له بالصورة.\nب) طراز أوروبي.\nج) يطابق الخريطة.\nد) لا يوجد تاريخ.\nوعليه فالإجابة ج.
B الإجابة الصحيحة هي الخيار B وليس A.
D لست متأكدًا، لكن على الأغلب D.
A الخيار الصحيح هو (أ).
E يبدو أن E هو الجواب الصحيح.
- لا يوجد خيار صحيح.
C بين B وC، أفضّل C.
B الجواب الصحيح هو الخيار الثاني.
D من خلال الصورة يتضح أن الخيار D يعبر عن الحدث.
A سأذهب مع A.
C الإجابة هي: ج. طريق الحرير
B B هي الإجابة الصحيحة، بينما A وC خاطئتان.`,
  ru: String.raw`
C Разберём варианты:\nA) не подходит;\nB) европейский стиль;\nC) совпадает с картой;\nD) даты нет.\nСледовательно, C.
B Правильный вариант — B, а не A.
D Не уверен, но скорее всего D.
A Верно утверждение под буквой A.
E Я считаю, что правильно будет E.
- Ни один из вариантов не подходит.
C Между B и C я предпочту C.
B Правильный ответ — второй вариант.
D Ответ A неверен. Правильный — D.
A А) снижение торговли
C Голосую за C.
B Ответ: В, потому что фасад пышный.`,
};

export const CASUAL_PHRASINGS = {
  en: String.raw`
B Definitely B — look at those cherubs.
C My reading of the map leads me to C, although E was a close second.
D The one that fits is D.
A I would answer A.
B Most people would say A, yet the scrollwork makes B the right call.
E **Answer:** E\n\n**Why not the others?**\n- A: no chart.\n- B: not a building.
C (A) is off, (B) is off, and (C) nails it.
- Could you upload the picture again?
D I originally leaned toward B. On reflection D is more defensible.
A,C Select A and C.
B The picture illustrates option B (Baroque).
C Answer is option "C"`,
  zh: `
B 结合图片细节，B选项的描述是准确的。
C 这道题的正确答案应为C选项，而不是A。
D 我会选择D。
A 由图可知贸易下降，A对。
E 本题的最佳选项：E
- 仅凭这张图我判断不了。
C A、B明显不对，D也不合适，只有C说得通。
B 一开始我以为是D，仔细看才发现是B。
A,D A、D两项都正确。
C 所以是C啦`,
  es: `
B Claramente la B, por los adornos.
C Mi lectura del mapa me lleva a la C.
D La que corresponde es la D.
A Respondería A.
E La imagen ilustra la opción E, no la B.
- ¿Podrías subir la imagen otra vez?
C Aunque la A parece razonable, la C es mejor.
D Primero pensé en la B; sin embargo, la correcta es la D.
A,C Hay que marcar A y C.
B Solución → b`,
  fr: `
B Clairement la B, vu les ornements.
C Ma lecture de la carte me conduit à la C.
D Celle qui convient est la D.
A Je répondrais A.
E L'image illustre la proposition E et non la B.
- Pouvez-vous renvoyer l'image ?
C Bien que A semble raisonnable, C est préférable.
D J'ai d'abord cru à B ; pourtant la bonne est D.
A,C Il faut choisir A et C.
B Je valide la réponse B sans hésitation.`,
  ar: `
B بالتأكيد B بسبب الزخارف.
C قراءتي للخريطة تقودني إلى الخيار C.
D ما يناسب الصورة هو D.
A سأجيب بـ A.
E توضح الصورة الخيار E وليس B.
- هل يمكنك إرسال الصورة مرة أخرى؟
C رغم أن A يبدو معقولًا، فإن C أدق.
D اخترت B أولًا، ثم تبين أن الصحيح هو D.
A,C يجب اختيار A وC.
B الإجابة الصحيحة هي (ب) لأن الواجهة مزخرفة.`,
  ru: `
B Однозначно B, судя по декору.
C Карта указывает на вариант C.
D Здесь подойдёт D.
A Я бы ответил A.
E Изображение иллюстрирует вариант E, а не B.
- Не могли бы вы загрузить картинку ещё раз?
C Хотя A выглядит разумно, C точнее.
D Сперва я подумал про B, однако правильный — D.
A,C Нужно отметить A и C.
B Правильным ответом будет буква «B».`,
};

export const EXPLAINED_PHRASINGS = {
  en: String.raw`
D The banner reads "Liberté" and the barricade is typical of mid-century Paris. That rules out the Baroque (B) and anything Asian (C, E). The remaining candidate that actually names the event is D, so that is what I'd submit.
B Looking at the image, I see a domed church with heavy ornament.\n\n**B. Baroque** is the best description.\n\nThe other options (A, C, D, E) are unrelated to architecture.
C Sure! The right option here is (C).
A Exports fall from 40 to 25, i.e. option A.
E Answer: E. Had the glaze been green, the answer would be C.
- The image is too dark to tell whether it is B or E.
B I'll lock in B.
D Between the two plausible readings, (B) and (D), the date settles it in favour of (D).`,
  zh: `
B 图中建筑装饰繁复，属于巴洛克风格。A项与建筑无关，C项是商路。因此本题选择B项。
D 正确的一项是（D）。
C 答案应该是C，理由如下：A与图无关，B是欧洲风格。
A 不难看出，A才是正解。
- 信息太少，我没法选。
E 青花瓷是明代的代表，故答案选E。`,
  es: `
B La fachada está muy decorada. La A no tiene relación y la C es una ruta. Por ello, la respuesta adecuada es la opción B.
D **D) 1848** es la respuesta.
C Yo optaría por la C, ya que la E es un objeto.
A Las exportaciones caen, es decir, opción A.
- La imagen es demasiado oscura para saber si es B o E.
E Contestación: E`,
  fr: `
B La façade est très ornée. A est sans rapport et C est une route. Ainsi, la réponse à retenir est la B.
D **D) 1848** est la réponse.
C Je partirais sur C, puisque E est un objet.
A Les exportations baissent, soit l'option A.
- L'image est trop sombre pour trancher entre B et E.
E Il s'agit sans aucun doute de la réponse E.`,
  ar: `
B الواجهة مزخرفة جدًا. الخيار A لا علاقة له، والخيار C طريق تجاري. لذلك فإن الإجابة الأنسب هي الخيار B.
D **D) 1848** هي الإجابة.
C أميل إلى C لأن E قطعة أثرية.
A الصادرات تنخفض، أي الخيار A.
- الصورة مظلمة ولا أستطيع التمييز بين B وE.
E الإجابة الصحيحة هي: هـ`,
  ru: `
B Фасад богато украшен. Вариант A не относится к теме, а C — торговый путь. Поэтому правильным ответом является B.
D **D) 1848** — это ответ.
C Я склоняюсь к варианту C, поскольку E — предмет.
A Экспорт падает, то есть вариант A.
- Снимок слишком тёмный, чтобы выбрать между B и E.
E Без сомнения, ответ E.`,
};
