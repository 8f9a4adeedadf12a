// These texts are written into an imported benchmark, where the user can change them.

interface Phrases {
  choose: string;
  answer: string;
  direct: string;
  stepwise: string;
  endWithLetter: string;
  endWithAnswer: string;
}

const PHRASES: Record<string, Phrases> = {
  en: {
    choose: "Using the picture, choose the right option.",
    answer: "Using the picture, answer the question.",
    direct: "Answer at once, without explaining.",
    stepwise: "First reason step by step.",
    endWithLetter: "End your reply with the option's letter in double square brackets, as in [[X]].",
    endWithAnswer: "End your reply with a short answer in double square brackets, as in [[X]].",
  },
  zh: {
    choose: "请结合图片，选出正确的选项。",
    answer: "请结合图片回答问题。",
    direct: "直接作答，不要解释。",
    stepwise: "请先逐步推理。",
    endWithLetter: "在回复末尾用双层方括号写出选项字母，格式为 [[X]]。",
    endWithAnswer: "在回复末尾用双层方括号写出简短的答案，格式为 [[X]]。",
  },
  es: {
    choose: "Con ayuda de la imagen, elige la opción correcta.",
    answer: "Con ayuda de la imagen, responde a la pregunta.",
    direct: "Responde directamente, sin explicaciones.",
    stepwise: "Primero razona paso a paso.",
    endWithLetter: "Termina con la letra de la opción entre corchetes dobles, así: [[X]].",
    endWithAnswer: "Termina con una respuesta breve entre corchetes dobles, así: [[X]].",
  },
  fr: {
    choose: "À l'aide de l'image, choisissez la bonne option.",
    answer: "À l'aide de l'image, répondez à la question.",
    direct: "Répondez directement, sans explication.",
    stepwise: "Raisonnez d'abord étape par étape.",
    endWithLetter: "Terminez par la lettre de l'option entre doubles crochets, ainsi : [[X]].",
    endWithAnswer: "Terminez par une réponse brève entre doubles crochets, ainsi : [[X]].",
  },
  ar: {
    choose: "استعن بالصورة واختر الخيار الصحيح.",
    answer: "استعن بالصورة وأجب عن السؤال.",
    direct: "أجب مباشرة دون شرح.",
    stepwise: "فكّر أولاً خطوة بخطوة.",
    endWithLetter: "اختم ردك بالحرف اللاتيني للخيار بين قوسين مربعين مزدوجين، هكذا: [[X]].",
    endWithAnswer: "اختم ردك بإجابة قصيرة بين قوسين مربعين مزدوجين، هكذا: [[X]].",
  },
  ru: {
    choose: "Опираясь на изображение, выберите верный вариант.",
    answer: "Опираясь на изображение, ответьте на вопрос.",
    direct: "Отвечайте сразу, без пояснений.",
    stepwise: "Сначала рассуждайте шаг за шагом.",
    endWithLetter: "В конце укажите латинскую букву варианта в двойных квадратных скобках: [[X]].",
    endWithAnswer: "В конце укажите краткий ответ в двойных квадратных скобках: [[X]].",
  },
};

export const LANGUAGES = Object.keys(PHRASES);

/** A scenario's prompt in each language. */
export function scenarioPrompt(
  manner: "direct" | "stepwise",
  form: "choice" | "open",
): Record<string, string> {
  const promptIn = (say: Phrases): string =>
    form === "choice"
      ? `{{question}}\n{{options}}\n\n${say.choose}\n${say[manner]}\n${say.endWithLetter}`
      : `{{question}}\n\n${say.answer}\n${say[manner]}\n${say.endWithAnswer}`;
  return Object.fromEntries(Object.entries(PHRASES).map(([language, say]) => [language, promptIn(say)]));
}
