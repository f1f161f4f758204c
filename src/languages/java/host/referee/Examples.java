package referee;

import java.util.List;

/**
 * Lets feedback show an adapter's own operations as Java that a student can paste and run.
 *
 * <p>An adapter that takes operations over may implement it. One adapter is asked about the calls
 * of one example, in their order. Name classes in full, since an example has no imports.
 */
public interface Examples {
    /**
     * The code for a call: whole statements, and last the call whose outcome counts, as an
     * expression with no semicolon. That one is empty if the call only arranges things. Null if
     * the call cannot be written, so that there is no example.
     */
    List<String> code(String op, List<Object> args);

    /**
     * An expression that is true if what the last call left in a state field is right, and false if
     * it is as it was found. With no field it is about the variable {@code result}, which holds what
     * that call gave. Null if there is none.
     */
    String isRight(String field, Object expected, Object found);
}
