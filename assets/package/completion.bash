# shellcheck shell=bash
# Completion for isomarch, whose --help supplies the commands, the options and their choices.

_isomarch() {
  local program=${1/#\~\//$HOME/} word=$2 previous=$3 command=view commands options value
  COMPREPLY=()
  commands=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z]\+\)   .*/\1/p' | grep -vx isomarch)
  if ((COMP_CWORD > 1)) && grep -qxFe "${COMP_WORDS[1]}" <<<"$commands"; then command=${COMP_WORDS[1]}; fi
  options=$("$program" "$command" --help 2>/dev/null | sed -n 's/{[^}]*}//; s/^  -/,-/p')
  value=$(awk -v name="$previous" 'index($1 ",", "," name ",") && /^[^ ]+ [^ ]/ && $2 !~ /^[A-Z][a-z]/' <<<"$options")

  if [[ $value =~ One\ of\ (.*)\. ]]; then
    mapfile -t COMPREPLY < <(compgen -W "${BASH_REMATCH[1]//,/}" -- "$word")
  elif [[ $value == *" FOLDER "* ]]; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -d -- "$word")
  elif [[ -n $value && $value != *" FILE "* ]]; then
    return
  elif [[ $word == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$(cut -d' ' -f1 <<<"$options" | tr , ' ')" -- "$word")
  elif ((COMP_CWORD == 1)) && compgen -W "$commands" -- "$word" >/dev/null; then
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$commands" -f -- "$word")
  else
    compopt -o default 2>/dev/null # Bash's own completion of file names.
  fi
  return 0
}
complete -F _isomarch isomarch
