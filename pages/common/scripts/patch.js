// Makes an element hold this HTML. The scripts that draw what markup.py built start with it.
function patch(element, html) {
  const wanted = document.createElement("template");
  wanted.innerHTML = html;
  update(element, wanted.content);
}

// Touch only what differs: laying the whole picture out afresh would take longer than a frame.
function update(parent, wanted) {
  const have = [...parent.childNodes];
  const want = [...wanted.childNodes];
  want.forEach((node, i) => {
    const old = have[i];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (!old.attributes || old.nodeName !== node.nodeName || old.id !== node.id) old.replaceWith(node);
    else {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      update(old, node);
    }
  });
  have.slice(want.length).forEach((old) => old.remove());
}
