complete -c refract -n 'string match -q -- "-*" (commandline -ct)' -a '(refract --help | string match -rg "^  (-\S+)")'
