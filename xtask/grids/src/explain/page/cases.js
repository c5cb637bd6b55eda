// The choice among an input's cases. Only the case on show is unpacked.

class Cases {
  /** The place in `contents.cases` of the case last asked for. */
  #chosen = 0;
  #list = element("case", HTMLSelectElement);

  /** @param {Contents} contents @param {Viewer} viewer It shows the first case. */
  constructor(contents, viewer) {
    this.contents = contents;
    this.viewer = viewer;
    const { cases, casesInInput, omission, warning } = contents;
    this.#list.append(...cases.map(({ number }) => new Option(`Case ${number} of ${casesInInput}`)));
    if (omission) this.#list.append(Object.assign(new Option("For the rest, see the notes"), { disabled: true }));
    write("omission", omission ?? "");
    write("warning", warning ?? "");
    for (const part of document.querySelectorAll(".of-cases")) part.toggleAttribute("hidden", casesInInput === 1);
    this.#showChoice();
  }

  /** @returns {void} */
  listen() {
    const list = this.#list;
    let isPointedAt = false;
    element("previous-case", HTMLElement).addEventListener("click", () => this.step(-1));
    element("next-case", HTMLElement).addEventListener("click", () => this.step(1));
    list.addEventListener("pointerdown", () => (isPointedAt = true));
    list.addEventListener("keydown", () => (isPointedAt = false));
    list.addEventListener("change", () => {
      // After a click, Space should play and not open the list again.
      if (isPointedAt) list.blur();
      this.step(list.selectedIndex - this.#chosen);
    });
  }

  /** @param {number} steps @returns {void} */
  step(steps) {
    const chosen = clamp(this.#chosen + steps, 0, this.contents.cases.length - 1);
    if (chosen === this.#chosen) return;
    this.#chosen = chosen;
    this.#showChoice();
    this.#load(chosen).catch(tellFailure);
  }

  /** @param {number} chosen @returns {Promise<void>} */
  async #load(chosen) {
    const data = this.contents.cases[chosen];
    const tables = await unpack(data);
    // A small case that was asked for later can be unpacked sooner.
    if (chosen !== this.#chosen) return;
    writeNotes(data);
    this.viewer.load(new Replay(data, tables));
  }

  /** A button that was `disabled` would lose the keyboard's focus. @returns {void} */
  #showChoice() {
    const isLast = this.#chosen === this.contents.cases.length - 1;
    this.#list.selectedIndex = this.#chosen;
    element("previous-case", HTMLElement).setAttribute("aria-disabled", String(this.#chosen === 0));
    element("next-case", HTMLElement).setAttribute("aria-disabled", String(isLast));
  }
}
