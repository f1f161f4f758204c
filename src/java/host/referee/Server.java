package referee;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The program's side of the protocol. It uses the real streams, whatever System.in and out are. */
abstract class Server {
    /** Puts "ok", or "error" and what goes with it, into the reply. */
    abstract void answer(String op, List<Object> args, List<String> input, Map<String, Object> reply)
            throws IOException;

    final void serve() throws IOException {
        BufferedReader requests = new BufferedReader(
                new InputStreamReader(new FileInputStream(FileDescriptor.in), StandardCharsets.UTF_8));
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            Map<String, Object> request = Json.as(Json.read(line));
            Map<String, Object> reply = new LinkedHashMap<>();
            reply.put("id", request.get("id"));
            List<String> input = Json.as(request.getOrDefault("input", List.of()));
            answer((String) request.get("op"), Json.as(request.get("args")), input, reply);
            StringBuilder text = new StringBuilder();
            Json.write(reply, text);
            replies.write(text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        }
        // Neither a student's threads nor their shutdown hooks are waited for.
        Runtime.getRuntime().halt(0);
    }
}
