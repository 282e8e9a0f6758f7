// Elements are built, never parsed from strings, so a user's names stay text.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * A name in any script. A right-to-left one would otherwise reorder the numbers beside it.
 * @param {string} text
 */
export function userText(text) {
  return html("bdi", {}, text);
}

/**
 * @param {string} kind the classes
 * @param {Child[]} children
 */
export function box(kind, ...children) {
  return html("div", { class: kind }, ...children);
}

/**
 * Make an element's children match these, touching only what differs. JupyterLab restyles new elements slowly.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  for (const [index, child] of children.entries()) {
    const [old, wanted] = [parent.childNodes[index], typeof child === "string" ? new Text(child) : child];
    if (old === wanted) continue;
    if (old?.nodeName !== wanted.nodeName) {
      if (old) old.replaceWith(wanted);
      else parent.append(wanted);
    } else if (old instanceof Element && wanted instanceof Element) {
      for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of wanted.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      patch(old, [...wanted.childNodes]);
    } else if (old.nodeValue !== wanted.nodeValue) {
      old.nodeValue = wanted.nodeValue;
    }
  }
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}
