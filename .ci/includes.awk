# Checks that includes point one way, and that only app/system knows the operating system.
# Takes paths from the root of the checkout.

BEGIN {
  # Each layer may include itself and those before it.
  layers = split("app/system assets kernels " \
    "scene/math scene/document scene/assets scene/view scene/function scene/encode scene/nodes scene/read scene/write " \
    "scene app/device app/field app/render app/formats app/jobs app/viewer app/cli tests", layer)

  # C's own headers, such as <stdlib.h>, count too: the C++ forms serve, and these are wanted only for POSIX's additions.
  posix = "^((sys|arpa|net|netinet|linux|asm|bits|gnu|ext)/.*|csignal|(aio|alloca|byteswap|dirent|dlfcn|elf|endian|" \
    "err|execinfo|fcntl|features|fnmatch|ftw|getopt|glob|grp|iconv|langinfo|libgen|link|locale|malloc|mqueue|netdb|" \
    "poll|pthread|pty|pwd|regex|sched|semaphore|signal|spawn|stdio|stdlib|string|strings|syscall|syslog|termios|" \
    "time|ucontext|unistd|utime|wait|windows|wordexp)[.]h)$"
}

function rank(path, i) {
  for (i = 1; i <= layers; i++) if (index(path, layer[i] "/") == 1) return i
  return 0
}

function refuse(reason) {
  print FILENAME ":" FNR ": " reason
  failed = 1
}

FNR == 1 && !rank(FILENAME) { refuse("this folder is not among the layers in .ci/includes.awk") }

/^[ \t]*#[ \t]*include/ && match($0, /["<][^">]+/) {
  header = substr($0, RSTART + 1, RLENGTH - 1)
  if (header ~ /\.\.\//) refuse(header " must be named from the root")
  if (rank(header) > rank(FILENAME)) refuse(header " lies in a higher layer")
  if (header ~ posix && FILENAME !~ /^(app\/system\/.*[.]cpp$|tests\/)/)
    refuse(header " belongs in a .cpp file of app/system")
  if (header ~ /^(Open)?CL\// && rank(FILENAME) < rank("app/device/")) refuse("OpenCL belongs in app/")
  if (header ~ /^(GL|EGL|GLFW|glad|X11)\/|imgui/ && FILENAME !~ /^(app|tests)\/viewer\//)
    refuse(header " belongs in the viewer")
}

END { exit failed }
