CFLAGS = -O1 -g -Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-format-truncation -pthread
CONTROL = $(addprefix ../../examples/control/,faults.c inbox.c marks.c)

all: build/library.so build/app
	node build.js

build/library.so: $(wildcard library/*) world.c world.h
	mkdir -p build
	$(CC) $(CFLAGS) -shared -fPIC -Wl,-z,nodelete library/*.c world.c -o $@

build/app: app.c rows.c rows.h world.c world.h $(CONTROL) $(CONTROL:.c=.h)
	mkdir -p build
	$(CC) $(CFLAGS) app.c rows.c world.c $(CONTROL) -o $@
