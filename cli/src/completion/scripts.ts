// Each script asks `purlin __complete` for the candidates, so it never goes stale. With none, it completes files.

const BASH = String.raw`_purlin() {
  # Bash splits its own words at colons, which config keys and URNs have.
  local line=@{COMP_LINE:0:COMP_POINT} words word
  read -a words <<< "$line"
  [[ $line == *[^\\]' ' ]] && words+=("")
  local last=@{words[@{#words[@]}-1]}
  local typed=@{last%"@{last##*:}"}
  COMPREPLY=()
  while IFS=$'\t' read -r word _; do
    printf -v word %q "@{word#"$typed"}"
    COMPREPLY+=("$word")
  done < <("$1" __complete -- "@{words[@]:1}" 2>/dev/null)
}
complete -o default -F _purlin purlin`;

const ZSH = String.raw`#compdef purlin
_purlin() {
  local -a candidates
  candidates=(@{(f)"$("@{words[1]}" __complete -- "@{(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( @{#candidates} )); then
    candidates=("@{(@)candidates//:/\\:}")
    candidates=("@{(@)candidates/$'\t'/:}")
    _describe purlin candidates
  else
    _files
  fi
}
if [[ $funcstack[1] == _purlin ]]; then _purlin "$@"; else compdef _purlin purlin; fi`;

const FISH = String.raw`function __purlin_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l candidates ($words[1] __complete -- $words[2..] "$current" 2>/dev/null)
    if set -q candidates[1]
        printf '%s\n' $candidates
    else
        __fish_complete_path "$current"
    end
end
complete -c purlin -f -a '(__purlin_complete)'`;

/** A template literal cannot hold the shell's own dollar and brace, so they are written with an at sign above. */
function forShell(script: string): string {
  return script.replaceAll("@{", () => "${");
}

export const COMPLETION_SCRIPTS: ReadonlyMap<string, string> = new Map([
  ["bash", forShell(BASH)],
  ["zsh", forShell(ZSH)],
  ["fish", FISH],
]);
