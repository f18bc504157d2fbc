while read -r line; do moves=${line#*'"moves":["'}; echo "${moves%%'"'*}"; done
