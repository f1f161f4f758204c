package referee;

import java.io.IOException;
import java.util.List;

/** The program's side of the protocol. */
abstract class Server {
    final Replies replies = new Replies();

    /** Fills in the reply, which is "ok" with null until then. */
    abstract void answer(String op, List<Object> args, List<String> input, Reply reply) throws IOException;

    final void serve() throws IOException {
        Requests requests = new Requests(replies);
        for (Json request = requests.next(); request != null; request = requests.next()) {
            // referee writes the keys in this order, and leaves out an empty "input".
            Reply reply = new Reply((Number) request.member());
            answer((String) request.member(), Json.as(request.member()), request.optionalList(), reply);
            replies.send(reply);
        }
        // Neither a student's threads nor their shutdown hooks are waited for.
        Runtime.getRuntime().halt(0);
    }
}
