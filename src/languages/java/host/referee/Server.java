package referee;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The program's side of the protocol. */
abstract class Server {
    /** Puts "ok", or "error" and what goes with it, into the reply. */
    abstract void answer(String op, List<Object> args, List<String> input, Map<String, Object> reply)
            throws IOException;

    final void serve() throws IOException {
        Requests requests = new Requests();
        Replies replies = new Replies();
        for (Map<String, Object> request = requests.next(); request != null; request = requests.next()) {
            Map<String, Object> reply = new LinkedHashMap<>();
            reply.put("id", request.get("id"));
            List<String> input = Json.as(request.getOrDefault("input", List.of()));
            answer((String) request.get("op"), Json.as(request.get("args")), input, reply);
            replies.send(reply);
        }
        // Neither a student's threads nor their shutdown hooks are waited for.
        Runtime.getRuntime().halt(0);
    }
}
