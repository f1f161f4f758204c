/** Stands in for a submission's Table while the adapter is compiled. */
public class Table {
    public Table() {
    }
}
