// Shows the rows that hold every word searched for, and are of a class whose button is down.
for (const section of document.querySelectorAll(".searchable")) {
  const search = section.querySelector("input");
  const buttons = [...section.querySelectorAll("button")];
  const rows = [...section.querySelectorAll("tbody tr")];
  const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const classes = buttons.filter((button) => button.ariaPressed === "true").map((button) => button.value);
    rows.forEach((row, index) => {
      const isChosen = classes.length === 0 || classes.includes(row.dataset.class);
      row.hidden = !isChosen || !words.every((word) => texts[index].includes(word));
    });
    section.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
  };
  search.addEventListener("input", filter);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      filter();
    });
  }
  filter();
}
