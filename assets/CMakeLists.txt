embed_files(isomarch_assets HEADER assets/embedded.hpp FUNCTION asset FILES assets/scenes/showpiece.lua)
