package referee;

import java.io.IOException;

/** Watches for a call that takes long. It sends the replies before it, and says where it is. */
final class Lookout extends Thread {
    private static final long PERIOD_MILLIS = 5;
    /** How often it reports a call at every look. After that it does so at one look in so many. */
    private static final int EARLY_LOOKS = 16;

    /** The classes of the call that is under way, or null between calls. */
    volatile ClassPath running;

    private final Thread player = Thread.currentThread();
    private final Replies replies;

    Lookout(Replies replies) {
        super("referee");
        this.replies = replies;
        setDaemon(true);
    }

    @Override
    public void run() {
        long seen = -1;
        int looks = 0;
        while (true) {
            try {
                Thread.sleep(PERIOD_MILLIS);
                ClassPath classes = running;
                looks = classes != null && replies.count == seen ? looks + 1 : 0;
                seen = replies.count;
                replies.flush();
                if (looks > 0 && (looks < EARLY_LOOKS || looks % EARLY_LOOKS == 0)) {
                    report(seen, classes);
                }
            } catch (InterruptedException | IOException | OutOfMemoryError ofTheStudents) {
                looks = 0;
            }
        }
    }

    /** A place is a digest of all the student's lines on the stack. */
    private void report(long after, ClassPath classes) throws IOException {
        int place = 0;
        for (StackTraceElement frame : player.getStackTrace()) {
            if (frame.getModuleName() == null && classes.isStudents(frame.getClassName())) {
                place = 31 * (31 * place + frame.getClassName().hashCode()) + frame.getLineNumber();
            }
        }
        replies.sendPlace(after, place);
    }
}
