// Makes an element like its new drawing while keeping its nodes. Replacing a field, even with its twin, would close a
// phone's keyboard. Nodes are paired by id, or else by kind and order. What `isHeld` says is left as it is,
// and what `mustStay` says is kept even if the drawing lacks it.
window.morph = function morph(node, drawing, isHeld, mustStay) {
  "use strict";
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== drawing.nodeValue) node.nodeValue = drawing.nodeValue;
    return node;
  }
  if (isHeld(node)) return node;

  for (const { name } of [...node.attributes]) {
    if (!drawing.hasAttribute(name) && name !== "open") node.removeAttribute(name);
  }
  for (const { name, value } of drawing.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  if (node instanceof HTMLInputElement && node.value !== node.defaultValue) node.value = node.defaultValue;

  const kind = (each) => `${each.nodeName}#${each.getAttribute?.("id") ?? ""}`;
  const spare = [...node.childNodes];
  const children = [...drawing.childNodes].map((wanted) => {
    const at = spare.findIndex((each) => kind(each) === kind(wanted));
    return at < 0 ? wanted : morph(spare.splice(at, 1)[0], wanted, isHeld, mustStay);
  });
  for (const gone of spare) if (!mustStay(gone)) gone.remove();

  let next = node.firstChild;
  for (const child of children) {
    if (child === next || child.contains(document.activeElement)) next = child.nextSibling;
    else node.insertBefore(child, next);
  }
  return node;
};
