#compdef refract
if [[ $PREFIX == -* ]]; then
  compadd -- ${(f)"$($words[1] --help | awk '/^  -/ { print $1 }')"}
else
  _files
fi
