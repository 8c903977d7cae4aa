find_file(ISOMARCH_FONT Roboto-Regular.ttf PATHS /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF REQUIRED
  DOC "The viewer's font")

embed_files(isomarch_assets HEADER assets/embedded.hpp FUNCTION asset FILES ${ISOMARCH_FONT} assets/scenes/showpiece.lua)
