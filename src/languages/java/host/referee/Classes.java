package referee;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Gives each scenario classes that are as good as new.
 *
 * <p>Defining classes anew throws away their compiled code, which costs far more than most
 * scenarios. So the same classes serve again where putting back their static fields comes to the
 * same thing. In any doubt they are defined anew.
 */
final class Classes {
    private final ClassPath classPath;
    private final int ownThreads = Thread.activeCount();
    /** The classes with static state that scenarios have used so far. */
    private final Set<String> stateful = new LinkedHashSet<>();
    private boolean mayServeAgain = true;
    private ClassPath.Loader loader;
    private Statics statics;
    /** How many of the loader's classes have been looked at. */
    private int vetted;

    Classes(ClassPath classPath) {
        this.classPath = classPath;
    }

    ClassLoader forScenario() throws IOException, IllegalAccessException {
        if (loader != null && canServeAgain()) {
            statics.restore();
            return loader;
        }
        discard();
        loader = classPath.newLoader();
        if (mayServeAgain && !noteStatics()) {
            mayServeAgain = false;
            statics = null;
            loader = classPath.newLoader();
        }
        return loader;
    }

    /** Lets go of the classes, and so of all that their fields hold. */
    void discard() {
        loader = null;
        statics = null;
        vetted = 0;
        Members.forget();
    }

    private boolean canServeAgain() throws IOException {
        boolean areNoted = true;
        for (String name; mayServeAgain && (name = loader.defined(vetted)) != null; vetted++) {
            Initialiser initialiser = new Initialiser(classPath.bytes(name));
            mayServeAgain = initialiser.isInert();
            areNoted &= !(initialiser.hasState() && stateful.add(name));
        }
        // A class that is missing is reported in full only once, and a thread could go on writing.
        return mayServeAgain && areNoted && !loader.hasMissed && Thread.activeCount() <= ownThreads;
    }

    /** Initialises classes before they are needed, which nobody can tell if they are inert. */
    private boolean noteStatics() {
        statics = new Statics();
        try {
            for (String name : stateful) {
                if (!statics.note(Class.forName(name, true, loader))) {
                    return false;
                }
            }
            return true;
        } catch (ReflectiveOperationException | RuntimeException | Error unfit) {
            return false;
        }
    }
}
