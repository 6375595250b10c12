// What has been typed and not saved. It outlives the redrawing of a tab, and is never stored.

/** `basis` is the stored thing as it was when the typing began. @type {Map<string, { text: string, basis: unknown }>} */
export const unsaved = new Map();

/**
 * @template {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
 * @param {string} key
 * @param {Field} field
 * @param {unknown} [basis]
 * @returns {Field}
 */
export function kept(key, field, basis) {
  field.value = unsaved.get(key)?.text ?? field.value;
  field.addEventListener("input", () => unsaved.set(key, { text: field.value, basis: basisOf(key, basis) }));
  return field;
}

/** @template T @param {string} key @param {T} present @returns {T} */
export const basisOf = (key, present) => /** @type {T | undefined} */ (unsaved.get(key)?.basis) ?? present;

/** @type {(() => void)[]} */
const resets = [];

/** A tab's own state, which goes back to its beginning when all is erased. @template {object} State @param {State} state @returns {State} */
export function erasable(state) {
  const first = { ...state };
  resets.push(() => Object.assign(state, first));
  return state;
}

/** @returns {void} */
export function eraseUnsaved() {
  unsaved.clear();
  for (const reset of resets) reset();
}
