// Plays a game's history again under other rules.

/** A position: the `save` of some play, which was made with the house rules `applied`, under `rules`. */
export function under(rules, { save, applied }) {
  const kept = save.rules.filter((name) => !applied.includes(name));
  return { save: { ...save, rules: kept, files: { ...save.files, ...rules.files } }, house_rules: rules.house_rules };
}
