// Element helpers that the sheets and the checker share.

globalThis.Dom = (() => {
  const getElement = (id) => document.getElementById(id);

  const selectAll = (selector, parent = document) => [...parent.querySelectorAll(selector)];

  const cloneTemplate = (id) => getElement(id).content.firstElementChild.cloneNode(true);

  function createElement(tagName, properties, ...children) {
    const element = Object.assign(document.createElement(tagName), properties);
    element.append(...children);
    return element;
  }

  /** Unlike an input, `element` then wraps and grows with its text, in print too. */
  const makeEditable = (element, ariaLabel) =>
    Object.assign(element, { contentEditable: "plaintext-only", role: "textbox", ariaLabel });

  function getTextNodes(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(walker.currentNode);
    return nodes;
  }

  return { getElement, selectAll, cloneTemplate, createElement, makeEditable, getTextNodes };
})();
