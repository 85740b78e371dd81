/* Preloaded into the game, this makes the mouse a touch screen. The left button is a finger. The
 * right button is a second one, which does the moving while both are down. Nothing hovers. */
#define _GNU_SOURCE
#include <X11/Xlib.h>
#include <X11/extensions/XInput2.h>
#include <dlfcn.h>

/* The ID of each finger's touch, or 0 while it is up. */
static int touches[2];
static int last_id = 1000;

/* The touch event that stands for a mouse event, or 0 if there is none. */
static int as_touch(XIDeviceEvent *event) {
    int type = event->evtype;
    int finger = type == XI_Motion ? touches[1] != 0 : event->detail == 3;
    if (type == XI_ButtonPress) touches[finger] = ++last_id;
    if (!touches[finger]) return 0;
    event->detail = touches[finger];
    event->flags = finger == 0 ? XITouchEmulatingPointer : 0;
    if (type == XI_ButtonRelease) touches[finger] = 0;
    return type == XI_ButtonPress ? XI_TouchBegin : type == XI_Motion ? XI_TouchUpdate : XI_TouchEnd;
}

Bool XGetEventData(Display *display, XGenericEventCookie *cookie) {
    static typeof(XGetEventData) *next;
    static int opcode;
    if (!next) {
        int first_event, first_error;
        next = dlsym(RTLD_NEXT, "XGetEventData");
        XQueryExtension(display, "XInputExtension", &opcode, &first_event, &first_error);
    }
    Bool has_data = next(display, cookie);
    if (has_data && cookie->extension == opcode) {
        XIDeviceEvent *event = cookie->data;
        switch (cookie->evtype) {
        case XI_ButtonPress:
        case XI_ButtonRelease:
        case XI_Motion:
            cookie->evtype = event->evtype = as_touch(event);
            break;
        case XI_Enter:
        case XI_Leave:
            cookie->evtype = event->evtype = 0;
        }
    }
    return has_data;
}
