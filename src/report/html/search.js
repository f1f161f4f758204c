// Narrows the list of students to those whose row has every word that is typed.
{
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const box = document.getElementById("search");
  const rows = [...document.querySelectorAll("#students tbody tr")];
  const texts = rows.map((row) => plain([...row.cells].map((cell) => cell.textContent).join(" ")));
  const narrow = () => {
    const words = plain(box.value).split(/\s+/).filter(Boolean);
    rows.forEach((row, at) => (row.hidden = !words.every((word) => texts[at].includes(word))));
    const found = rows.filter((row) => !row.hidden).length;
    document.getElementById("found").textContent = words.length ? `${found} of ${rows.length}` : "";
    document.getElementById("class").hidden = words.length > 0;
  };
  box.parentElement.hidden = false;
  box.addEventListener("input", narrow);
  // The Back button fills the box in again, and sends no input.
  addEventListener("pageshow", narrow);
}
