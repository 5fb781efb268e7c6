# Writes to OUTPUT the clock changes of every time zone, as `zdump -i` lists them. Windows has no such database.
file(STRINGS /usr/share/zoneinfo/tzdata.zi names REGEX "^[ZL] ")
list(TRANSFORM names REPLACE "^(Z|L [^ ]+) ([^ ]+).*" "\\2")
execute_process(COMMAND zdump -i -c 1970,2060 ${names} OUTPUT_FILE ${OUTPUT}.part COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${OUTPUT}.part ${OUTPUT})
