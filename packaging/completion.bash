_refract() {
  local word=${COMP_WORDS[COMP_CWORD]}
  [[ $word == -* ]] && mapfile -t COMPREPLY < <(compgen -W "$("$1" --help | awk '/^  -/ { print $1 }')" -- "$word")
}
complete -o default -F _refract refract
