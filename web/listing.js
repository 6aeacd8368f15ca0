// Shows GLSL beside the picture, in colour. It only ever makes text nodes of it.
/* exported showListing */

const KEYWORDS = "void|bool|u?int|float|[biu]?vec[234]|mat[234]|struct|const|uniform|in|out|inout|" +
  "if|else|for|while|do|switch|case|default|break|continue|return|true|false";
const TOKENS = new RegExp(
  String.raw`(?<comment>//.*|/\*[^]*?\*/)|(?<keyword>#\w+|\b(?:${KEYWORDS})\b)|(?<number>\.?\d[\w.]*)|\w+|[^]`,
  "g",
);

/** @param {string} source */
function showListing(source) {
  const listing = element("listing", HTMLPreElement);
  for (const { 0: text, groups = {} } of source.matchAll(TOKENS)) {
    const className = Object.keys(groups).find((name) => groups[name]);
    listing.append(className ? Object.assign(document.createElement("span"), { className, textContent: text }) : text);
  }
  listing.normalize();
  listing.hidden = !source;
}
