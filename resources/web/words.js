/** What the page says: messages for everyone, and each figure in words for a screen reader. */

import { byId, make, setText } from "./dom.js";

/** @import { State } from "./types.js" */

/** Milliseconds that a picture must stand still before it is described. */
const SETTLING = 400;

/** @returns {(state: State) => void} To be given each state. */
export function setUpWords() {
  const [message, descriptions] = [byId("message"), byId("descriptions")];
  let [hiding, describing, slideWords, typing] = [0, 0, "", false];

  function tell(/** @type {string} */ text) {
    setText(message, text);
    clearTimeout(hiding);
    hiding = setTimeout(() => setText(message, ""), 2000 + 50 * text.length);
  }

  function describe(/** @type {string[]} */ sentences) {
    while (descriptions.children.length > sentences.length) descriptions.lastChild?.remove();
    while (descriptions.children.length < sentences.length) {
      descriptions.append(make("p", { ariaLive: "polite", ariaAtomic: "true" }));
    }
    for (const [index, sentence] of sentences.entries()) setText(descriptions.children[index], sentence);
  }

  return ({ messages, typed, figures, callouts = "", controls }) => {
    if (messages.length) tell(messages.join(" "));
    else if (typed || typing) tell(typed ? `Step ${typed}, then Enter` : "");
    typing = Boolean(typed);
    if (controls) {
      slideWords = [controls.title, controls.caption].filter(Boolean).join(": ");
      setText(byId("fixed"), controls.fixed);
    }
    if (!figures) return;
    const sentences = [slideWords, ...figures.map(({ title, description }) => `${title}: ${description}`), callouts];
    clearTimeout(describing);
    if (descriptions.children.length) describing = setTimeout(describe, SETTLING, sentences);
    else describe(sentences);
  };
}
