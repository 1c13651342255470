// A backup of the archive may be dropped on any screen. Other files are left to the screen's own form.
import { send, toast } from "./page.js";

const OPENING = /^\s*\{\s*"(pbp_export|private|fights|rule_sets)"\s*:/;
const holdsFiles = (event) => event.dataTransfer.types.includes("Files");

// Without its zero bytes, a file that was saved as UTF-16 opens like any other.
const isBackup = async (file) => OPENING.test((await file.slice(0, 256).text().catch(() => "")).replace(/[\0\ufffd]/g, ""));

document.addEventListener("dragover", (event) => holdsFiles(event) && event.preventDefault());
document.addEventListener("drop", async (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  const files = [...event.dataTransfer.files];
  const picker = document.querySelector(".drop input");
  const data = new FormData();
  for (const file of files) if (await isBackup(file)) data.append("files", file);
  const backups = data.getAll("files").map((file) => file.name);
  if (!backups.length) return picker || toast("Only a backup can be dropped here. Saved pages go on the Audit screen.");
  if (picker) {
    const rest = new DataTransfer();
    for (const file of picker.files) if (!backups.includes(file.name)) rest.items.add(file);
    picker.files = rest.files;
    picker.dispatchEvent(new Event("change"));
  }
  toast("Restoring the backup…");
  data.set("token", document.querySelector("[name=token]").value);
  const answer = await send("/archive/restore", data);
  const typed = [...document.querySelectorAll("textarea, input")].some(
    (box) => box.type !== "radio" && box.type !== "checkbox" && box.value !== box.defaultValue,
  );
  if (answer.error || typed) toast(answer.error ?? answer.said);
  else location.assign(answer.go);
});
