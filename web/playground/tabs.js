// A row of buttons, of which one is chosen.
export class Tabs {
  #chosen = '';

  /** @param {Element} parent @param {Record<string, string>} labels By value; the first is the default. @param {() => void} onChoose */
  constructor(parent, labels, onChoose) {
    this.buttons = Object.entries(labels).map(([value, textContent]) => {
      const onclick = () => {
        this.value = value;
        onChoose();
      };
      return Object.assign(document.createElement('button'), { value, textContent, role: 'tab', onclick });
    });
    parent.append(...this.buttons);
  }

  get value() {
    return this.#chosen;
  }

  set value(wanted) {
    this.#chosen = (this.buttons.find(({ value }) => value === wanted) ?? this.buttons[0]).value;
    for (const button of this.buttons) button.ariaSelected = String(button.value === this.#chosen);
  }
}
