// Plays a game's history again under other rules.

/** A position: the `save` of some play, which was made with the house rules `applied`, under `rules`. */
export function under(rules, { save, applied }) {
  const kept = save.rules.filter((name) => !applied.includes(name));
  return { save: { ...save, rules: kept, files: { ...save.files, ...rules.files } }, house_rules: rules.house_rules };
}

/** Which answer the rules would not take, if that is why a position was refused. */
export const misfitOf = ({ message }) => message.match(/history does not fit its rules: (.*)/s)?.[1];
