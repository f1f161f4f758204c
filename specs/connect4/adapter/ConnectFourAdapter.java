import java.util.Map;
import referee.Adapter;

/** Everything maps by name, except for one difference that the class's methods cannot show. */
public final class ConnectFourAdapter extends Adapter {
    @Override
    public Map<String, Object> state() throws Throwable {
        Map<String, Object> state = super.state();
        // Leaving the array null until the tokens are set is as good as two nulls.
        state.replace("player", null, new Object[2]);
        return state;
    }
}
