// Fits the theme's search to Russian. This runs first in its worker, so it sees each message first.
//
// The theme looks for words that start with what was typed, and never stems that.
// So a Russian word is cut to its stem here: "бакетов" becomes "бакет", which finds "бакету".
(() => {
  const RUSSIAN = "ru/";
  const isPageRussian = location.search === "?ru";

  // People type е for ё.
  const withoutYo = (text) => text.replaceAll("ё", "е");

  function stem(word) {
    const stemmed = lunr.ru.stemmer(new lunr.Token(word)).toString();
    // A vowel comes and goes before a final к: "ошибка", "ошибок".
    const start = stemmed.replace(/^(.{4,}?)[оейь]?к$/, "$1");
    // A shorter start would match too much.
    return start.length >= 3 ? start : word;
  }

  addEventListener("message", ({ data: message }) => {
    const isQuery = typeof message.data === "string";
    if (isQuery) {
      message.data = message.data.replace(/[а-яё]+/gi, (word) => stem(withoutYo(word.toLowerCase())));
    } else {
      for (const section of message.data.docs) {
        section.title = withoutYo(section.title);
        section.text = withoutYo(section.text);
      }
    }
  });

  // A page that is found in both languages is shown once, in the reader's.
  function inOneLanguage(results) {
    const pageOf = (sections) => sections[0].location.split("#")[0];
    const found = new Set(results.map(pageOf));
    return results.filter((sections) => {
      const page = pageOf(sections);
      const isRussian = page.startsWith(RUSSIAN);
      const other = isRussian ? page.slice(RUSSIAN.length) : RUSSIAN + page;
      return isRussian === isPageRussian || !found.has(other);
    });
  }

  const post = self.postMessage.bind(self);
  self.postMessage = (message) => {
    if (message.data?.items) {
      message.data.items = inOneLanguage(message.data.items);
    }
    post(message);
  };
})();
